//! Lists in JSON, and in the arrays of JavaScript or Python source, which JSON5 takes in.

use std::collections::BTreeMap;

use serde_json::Value;

use super::columns::{Cell, Column, joined};

/// The parser calls itself for each bracket, so their depth is limited.
const DEEPEST: usize = 16;

/// The strings, and the numbers, that each name holds.
type Columns = BTreeMap<(String, bool), Vec<String>>;

/// The columns of the text's literals, unless it has none or they are not all of it but a program's frame.
pub(super) fn read(lines: &[Cell]) -> Option<Vec<Column>> {
    let first = lines.iter().take(100).find(|line| line.1.contains(['[', '{']))?;
    let text = Vec::from_iter(lines.iter().map(|line| &*line.1)).join("\n");
    let (mut columns, mut depth, mut start) = (Columns::new(), 0, 0);
    // A word that the program adds outside its literals must not be lost.
    (![".append(", ".add(", ".push("].iter().any(|call| text.contains(call))).then_some(())?;
    for (at, bracket) in text.match_indices(['[', '{', ']', '}']) {
        if "[{".contains(bracket) {
            (start, depth) =
                (if depth == 0 { at } else { start }, Some(depth + 1).filter(|&it| it <= DEEPEST)?);
            continue;
        }
        depth = depth.checked_sub(1)?;
        if depth == 0 && at > start + 1 {
            let mut before = text[..start].rsplit(|c: char| !c.is_alphanumeric() && c != '\n');
            let name = before.find(|word| !word.is_empty()).filter(|it| !it.ends_with('\n'));
            // In `[1] stove` and `stove [3]` the brackets are not the list.
            let value: Value = json5::from_str(&text[start..=at]).ok()?;
            let is_number = value.as_array().is_some_and(|it| matches!(it[..], [Value::Number(_)]));
            (!is_number)
                .then(|| collect(&value, name.unwrap_or_default().trim(), false, &mut columns))?;
        }
    }
    // A parser does not say where a value stood, so each has the line of the first bracket.
    let column = |((name, _), words): ((String, bool), Vec<String>)| Column {
        name,
        cells: words.into_iter().map(|word| (first.0, word)).collect(),
    };
    (!columns.is_empty()).then(|| columns.into_iter().take(100).map(column).collect())
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.trim().to_owned()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

/// `is_item` says that the value is one of many alike, so that its keys are the names of columns.
fn collect(value: &Value, name: &str, is_item: bool, columns: &mut Columns) {
    let mut add = |text: String, is_number| {
        columns.entry((name.to_owned(), is_number)).or_default().push(text)
    };
    match value {
        Value::Array(items) => {
            let pegs =
                items.iter().take(20).map(scalar).collect::<Option<Vec<_>>>().unwrap_or_default();
            match joined(pegs.iter().map(String::as_str)) {
                Some(code) => add(code, false),
                None => items.iter().for_each(|item| collect(item, name, true, columns)),
            }
        }
        Value::Object(map) => {
            let kind = map.values().next().map(std::mem::discriminant);
            let is_alike = |it: &Value| !it.is_array() && Some(std::mem::discriminant(it)) == kind;
            // An object whose values are all alike maps words to counts, or dates to words.
            let is_map = !is_item
                && map.len() > 1
                && map.values().all(is_alike)
                && !map.keys().any(|key| super::columns::is_name(key) && map.len() < 5);
            map.keys().filter(|_| is_map).for_each(|key| add(key.clone(), true));
            for (key, value) in map {
                // Words may be grouped by their first letter.
                let own = if key.chars().count() == 1 && map.len() > 2 && value.is_array() {
                    name
                } else {
                    key
                };
                collect(value, if is_map { "values" } else { own }, is_map, columns);
            }
        }
        _ => scalar(value).into_iter().for_each(|text| add(text, value.is_number())),
    }
}
