//! Reading the command line and the `PARLOUR_*` variables, without ever echoing a password.

use clap::{Command, Parser};

use crate::store::may_hold_password;

/// The arguments. If they are wrong, or ask for help, it says so and ends the process.
pub fn arguments<Arguments: Parser>() -> Arguments {
    let matches = without_empty_variables(Arguments::command()).try_get_matches();
    matches.and_then(|matches| Arguments::from_arg_matches(&matches)).unwrap_or_else(|error| {
        if !error.use_stderr() {
            error.exit();
        }
        eprint!("{}", without_secrets(error.to_string()));
        std::process::exit(error.exit_code())
    })
}

/// A service file or a container often sets a variable to nothing, and means that it is not set.
fn without_empty_variables(command: Command) -> Command {
    let is_empty = |name| std::env::var_os(name).is_some_and(|value| value.is_empty());
    let command = command
        .mut_args(|arg| if arg.get_env().is_some_and(|name| is_empty(name.to_owned())) { arg.env(None) } else { arg });
    command.mut_subcommands(without_empty_variables)
}

/// A message less any argument that could hold a database's password, wherever it was put by mistake.
pub fn without_secrets(message: String) -> String {
    let given = std::env::args_os().skip(1).chain(std::env::var_os("PARLOUR_DATABASE"));
    given.fold(message, |message, argument| {
        let argument = argument.to_string_lossy();
        let value = argument.strip_prefix("--").and_then(|flag| flag.split_once('=')).map_or(&*argument, |it| it.1);
        let has_no_user = value.contains("://") && !value.contains(['@', '?']) && value.matches(':').count() == 1;
        if may_hold_password(value) && !has_no_user { message.replace(value, "…") } else { message }
    })
}
