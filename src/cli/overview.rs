//! `qubik --help`: the commands, grouped by what people come for. clap by itself gives one long list.

use clap::Command;

pub const GROUPS: [(&str, &[&str]); 5] = [
    ("Play", &["serve", "play", "puzzle", "cube"]),
    ("Study", &["analyze", "review", "solve", "verify", "lines", "render"]),
    ("Saved games", &["history", "export", "import", "backup", "weights"]),
    ("Bots", &["league", "move", "engine"]),
    ("Other", &["bench", "completions"]),
];

const USAGE: &str = "\
With no command, it runs `serve` and takes that command's options.
`qubik COMMAND --help` explains a command. `qubik --version` names the release.";

/// The program, with the overview as its help.
pub fn add_to(program: Command) -> Command {
    let (heading, literal) = (*program.get_styles().get_header(), *program.get_styles().get_literal());
    let width = program.get_subcommands().map(|command| command.get_name().len()).max().unwrap_or(0);
    let mut template =
        format!("{{about-with-newline}}\n{heading}Usage:{heading:#} {literal}qubik{literal:#} [COMMAND]\n");
    for (title, names) in GROUPS {
        template += &format!("\n{heading}{title}:{heading:#}\n");
        for command in names.iter().filter_map(|name| program.find_subcommand(name)) {
            let (name, about) = (command.get_name(), command.get_about().cloned().unwrap_or_default());
            template += &format!("  {literal}{name:width$}{literal:#}  {about}\n");
        }
    }
    program.help_template(format!("{template}\n{USAGE}{{after-help}}"))
}
