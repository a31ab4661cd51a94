//! Help, the version, completions and colour.

use std::process::{Command, Stdio};

const GYRE: &str = env!("CARGO_BIN_EXE_gyre");

/// Standard output and then standard error, of a run that succeeds.
fn text_of(program: &str, arguments: &[&str], variables: &[(&str, &str)]) -> String {
    let mut command = Command::new(program);
    command.args(arguments).env_remove("NO_COLOR").env_remove("FORCE_COLOR").envs(variables.iter().copied());
    let output = command.stdin(Stdio::null()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn each_command_has_help_of_its_own() {
    let whole = text_of(GYRE, &["--help"], &[]);
    for (command, option) in
        [("explain", "--blocked-ms"), ("view", "--output"), ("trace", "--output"), ("explore", "--seed")]
    {
        assert!(whole.contains(command) && !whole.contains(option), "{whole}");
        assert!(text_of(GYRE, &[command, "--help"], &[]).contains(option));
        assert!(text_of(GYRE, &["help", command], &[]).contains(option));
    }
    assert_eq!(text_of(GYRE, &["--version"], &[]), concat!("gyre ", env!("CARGO_PKG_VERSION"), "\n"));
}

#[test]
fn bash_completes_commands_and_their_options() {
    let offers = |line: &str| {
        let script = format!(
            r#"source <("$0" --completions bash); COMP_WORDS=({line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _gyre gyre "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"; echo "${{COMPREPLY[@]}}""#
        );
        text_of("bash", &["-c", &script, GYRE], &[])
    };
    assert_eq!(offers("gyre expl"), "explain explore\n");
    assert_eq!(offers("gyre --virt"), "--virtual-time\n");
    assert_eq!(offers("gyre explore --same"), "--same-output\n");
}

#[test]
fn a_pipe_gets_colour_only_when_forced() {
    assert!(!text_of(GYRE, &["--help"], &[]).contains('\x1b'));
    assert!(text_of(GYRE, &["--help"], &[("FORCE_COLOR", "1")]).contains('\x1b'));
}

#[test]
fn a_terminal_gets_colour_unless_it_is_refused() {
    let has_colour = |variables| {
        text_of("script", &["--quiet", "--return", "--command", &format!("'{GYRE}' --help"), "/dev/null"], variables)
            .contains('\x1b')
    };
    assert!(has_colour(&[("TERM", "xterm")][..]));
    assert!(!has_colour(&[("TERM", "xterm"), ("NO_COLOR", "1")]));
    assert!(!has_colour(&[("TERM", "dumb")]));
}
