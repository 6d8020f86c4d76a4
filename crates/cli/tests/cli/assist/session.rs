use crate::support::{Run, Sandbox};

/// The number of candidates in each piece of advice.
fn counts(run: &Run) -> Vec<usize> {
    let counts =
        run.stdout.lines().filter_map(|line| line.split_once(" candidates")?.0[2..].parse().ok());
    counts.collect()
}

#[test]
fn each_turn_gets_advice_and_can_be_undone() {
    let run = Sandbox::new().pipe("assist", "undo\n1122 1 0\n\n1344=-\nUNDO\nnew\nexit\n1111=0\n");
    assert_eq!(counts(&run.exits(0).warns("no turn to take back")), [1296, 256, 44, 256, 1296]);
}

#[test]
fn turns_given_before_the_prompt_can_be_undone_too() {
    let run = Sandbox::new().pipe("assist -i 1122=1,0", "1344 0 1\nundo\nundo\n").exits(0);
    assert_eq!(counts(&run), [256, 44, 256, 1296]);
}

#[test]
fn a_bad_line_loses_no_other() {
    let run = Sandbox::new().pipe("assist", "1122 1 0\n1344 1\n1344 0 1\n").exits(2);
    assert_eq!(counts(&run.warns("line 2, `1344 1`")), [1296, 256, 44]);
}

#[test]
fn an_answer_may_come_on_the_line_below_its_guess() {
    let run = Sandbox::new().pipe("assist", "1122\n1 black, 1 white\nundo\n").exits(0);
    assert_eq!(counts(&run), [1296, 256, 208, 1296]);
}

#[test]
fn a_piped_table_keeps_its_header() {
    let run = Sandbox::new().pipe("assist", "guess,white,black\n1122,0,1\n").exits(0);
    run.says("1122  1 black, 0 white").warns("skipped line 1");
}

#[test]
fn a_reading_can_be_taken_up_after_a_contradiction() {
    Sandbox::new().pipe("assist", "1122=1,3\n").exits(1);
    Sandbox::new().pipe("assist", "1122=1,3\n--scoring per-peg\n").exits(0);
}

#[test]
fn a_command_wins_over_a_code() {
    let arguments = "assist --symbols undoxy";
    Sandbox::new().pipe(arguments, "undo\n").exits(0).warns("no turn to take back");
    Sandbox::new().pipe(arguments, "u n d o\n").exits(0).says("undo  0 black, 0 white");
}

#[cfg(unix)]
#[test]
fn a_terminal_asks_for_the_answer_to_a_guess_alone() {
    for (options, guess, answer, left) in [
        ("", "1122", "+", "256 candidates"),
        ("--scoring black", "1122", "1", "500 candidates"),
        ("--scoring positional --symbols abcdef", "abcd", "GG--", "16 candidates"),
    ] {
        let sandbox = Sandbox::new();
        let command = sandbox.command(&format!("assist {options}"));
        let mut terminal = rexpect::session::spawn_command(command, Some(30_000)).unwrap();
        let example = terminal.exp_regex(r"as in \w").unwrap().1;
        assert_eq!(example.ends_with(char::is_numeric), guess == "1122", "{example}");
        for (awaited, typed) in [("turn 1> ", guess), ("answer> ", answer), ("turn 2> ", "exit")] {
            let shown = terminal.exp_string(awaited).unwrap();
            assert_eq!(shown.contains(left), typed == "exit");
            terminal.send_line(typed).unwrap();
        }
        terminal.exp_eof().unwrap();
    }
}
