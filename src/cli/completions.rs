use std::io::{self, Write};

use clap::builder::PossibleValuesParser;
use clap::{Args, Command, CommandFactory};
use clap_complete::Shell;

use super::Arguments;
use crate::board::Goal;
use crate::engine::Bot;

/// Prints a script that sets up tab completion in your shell
#[derive(Args)]
#[command(after_help = "Examples:\n  source <(qubik completions bash)\n  \
                        qubik completions zsh > ~/.zfunc/_qubik\n  \
                        qubik completions fish > ~/.config/fish/completions/qubik.fish")]
pub struct Completions {
    /// The shell that will run it
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> anyhow::Result<()> {
        // The generators would offer hidden commands too.
        let whole = Arguments::command();
        let offered = whole.get_subcommands().filter(|command| !command.is_hide_set()).cloned().map(with_choices);
        let mut program =
            Command::new("qubik").version(env!("CARGO_PKG_VERSION")).args(whole.get_arguments()).subcommands(offered);
        // They would also panic if the reader stopped early.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "qubik", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}

/// Lists the values of options that the library parses, and that clap therefore knows nothing about.
fn with_choices(command: Command) -> Command {
    let takes_none = command.get_name() == "play";
    command.mut_args(|option| {
        let names: Vec<String> = match option.get_long() {
            Some("bot") => Bot::all().map(|bot| bot.to_string()).chain(takes_none.then(|| "none".into())).collect(),
            Some("goal") => Goal::all().map(|goal| goal.to_string()).collect(),
            _ => return option,
        };
        option.value_parser(PossibleValuesParser::new(names))
    })
}
