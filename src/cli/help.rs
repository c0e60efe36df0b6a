//! The first page of help: the commands by their use, on one screen of 80 by 24.

use anstyle::Style;
use clap::Command;

/// Any other command is an extra, and only named.
const USES: [(&str, &[&str]); 3] = [
    ("Count, and check your engine", &["perft", "suite", "debug", "trace", "diagnose", "starter"]),
    ("Measure speed, and count deep", &["bench", "job"]),
    ("Learn to write a move generator", &["course", "explain", "train", "connect4"]),
];

pub fn with_first_page(command: Command) -> Command {
    let (heading, bold) = (Style::new().bold().underline(), Style::new().bold());
    let about = |it: &Command| it.get_about().map(ToString::to_string).unwrap_or_default();
    let mut lines = vec![
        about(&command),
        format!("{heading}Usage:{heading:#} {bold}perftwise{bold:#} COMMAND [OPTIONS]"),
    ];
    for (title, names) in USES {
        lines.push(format!("{heading}{title}{heading:#}"));
        let commands = names.iter().filter_map(|name| command.find_subcommand(name));
        lines.extend(
            commands.map(|it| format!("  {bold}{:10}{bold:#}{}", it.get_name(), about(it))),
        );
    }
    let names = command.get_subcommands().map(Command::get_name);
    let extras: Vec<_> = names.filter(|name| USES.iter().all(|it| !it.1.contains(name))).collect();
    lines.extend([
        format!("{heading}Extras{heading:#}"),
        format!("  {bold}{}{bold:#}", extras.join("  ")),
        String::new(),
        "Start with `perftwise suite`. Each command has --help, --json and --quiet.".to_owned(),
        "Exit status: 0 success, 1 a check failed, 2 bad input, 3 an engine failed.".to_owned(),
    ]);
    command.override_help(lines.join("\n"))
}
