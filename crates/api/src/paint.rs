//! The paint that a color's name stands for, so that every front end draws a peg alike.

use std::collections::BTreeMap;

/// Each paint's names, parted by spaces: in English first, and then in German, Dutch, the
/// Scandinavian and the Romance languages, Polish, Czech, Russian, Ukrainian, and as emoji.
const PAINTS: [&str; 15] = [
    "red rot rood röd rød rouge rojo rosso vermelho roșu czerwony červená красный червоний 🔴 🟥",
    "blue blau blauw blå bleu azul blu albastru niebieski modrá синий синій 🔵 🟦",
    "green grün gruen groen grön grøn grønn vert verde zielony zelená зелёный зеленый зелений 🟢 🟩",
    "orange oranje oransje naranja arancione arancio laranja portocaliu pomarańczowy oranžová \
     оранжевый помаранчевий 🟠 🟧",
    "purple violet violett lila paars lilla morado violeta púrpura viola roxo mov fioletowy \
     fialová фиолетовый фіолетовий 🟣 🟪",
    "yellow gelb geel gul jaune amarillo giallo amarelo galben żółty žlutá жёлтый желтый жовтий \
     🟡 🟨",
    "pink rosa roze lyserød rose rosado roz różowy růžová розовый рожевий",
    "cyan hellblau lichtblauw cian celeste ciano azzurro błękitny голубой блакитний",
    "brown braun bruin brun marron marrón marrone marrom castanho maro brązowy hnědá коричневый \
     коричневий 🟤 🟫",
    "white weiß weiss wit vit hvid hvit blanc blanco bianco branco alb biały bílá белый білий ⚪ ⬜",
    "teal",
    "lime",
    "gray grey grau grijs grå gris grigio cinza cinzento gri szary šedá серый сірий",
    "black schwarz zwart svart sort noir negro nero preto negru czarny černá чёрный черный чорний \
     ⚫ ⬛",
    "magenta",
];

/// The English name of the paint that `word` names, in any case.
pub fn paint_of(word: &str) -> Option<&'static str> {
    let word = word.to_lowercase();
    names().find(|&(name, _)| name == word).map(|(_, paint)| paint)
}

/// Every name, with the English one of its paint.
pub(crate) fn paints() -> BTreeMap<&'static str, &'static str> {
    names().collect()
}

fn names() -> impl Iterator<Item = (&'static str, &'static str)> {
    PAINTS.into_iter().flat_map(|names| {
        let english = names.split(' ').next().unwrap_or(names);
        names.split(' ').map(move |name| (name, english))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_word_names_two_paints() {
        assert_eq!(paints().len(), names().count());
        assert_eq!(["Verde", "GRÜN", "zöld"].map(paint_of), [Some("green"), Some("green"), None]);
    }
}
