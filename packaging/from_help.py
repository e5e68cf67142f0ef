"""Writes the man page and the bash completion from --help: from_help.py PROGRAM FOLDER"""

import gzip
import itertools
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple


class Option(NamedTuple):
    name: str
    argument: str
    help: str
    heading: str


class Command(NamedTuple):
    name: str  # empty for the view
    usage: str
    summary: str
    details: str
    options: list[Option]
    others: list[str]


def output(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def read_command(program: str, name: str) -> Command:
    head, *groups = re.split(r"\n\n(.+):\n(?=  --)", output(program, *name.split(), "--help"))
    head, _, others = head.partition("\nCommands")
    usage, summary, details = head.split("\n", 2)
    options = [Option(row[1], row[2] or "", row[3], heading) for heading, rows in zip(groups[::2], groups[1::2])
               for row in re.finditer(r"^  (--\S+)(?: (\S+))?\s+(.*)", rows, re.MULTILINE)]
    return Command(name, usage.removeprefix("Usage: "), summary.rstrip("."), details.strip(),
                   options, re.findall(r"^  (\S+)", others, re.MULTILINE))


def roff(text: str) -> str:
    return "\\&" + text.replace("\\", "\\e").replace("-", "\\-").replace("|", "|\\:")  # a list may break


def man_page(commands: list[Command], version: str) -> str:
    lines = [f'.TH MIPWALK 1 "" "{version}"', ".nh", ".ad l", ".SH NAME",
             f"mipwalk \\- {commands[0].summary}", ".SH SYNOPSIS",
             "\n.br\n".join(roff(command.usage) for command in commands)]
    for command in commands:
        lines += [f".SH {command.name.upper() or 'DESCRIPTION'}", roff(command.summary + "."), ".PP"]
        for line in command.details.splitlines():
            # An indented line is a row of a table.
            lines += [".nf", roff(line), ".fi"] if line.startswith(" ") else [roff(line) if line else ".PP"]
        for heading, options in itertools.groupby(command.options, lambda option: option.heading):
            lines += [".SS", roff(heading)]
            for option in options:
                lines += [".TP", f"\\fB{roff(option.name)}\\fR \\fI{roff(option.argument)}\\fR", roff(option.help)]
    lines += [".SH EXIT STATUS", "0 for success, 1 when check finds something, 2 for any error.",
              ".SH SEE ALSO", "The manual in", ".IR share/doc/mipwalk ,", "under the installation prefix."]
    return "\n".join(lines) + "\n"


def reply(option: Option) -> str:
    """The shell code that completes an option's value."""
    listed = re.match(r"([\w-]+(?:, [\w-]+)* or [\w-]+)(?::|$)", option.help)
    words = re.split(r", | or ", listed[1]) if listed else option.argument.split("|")
    if len(words) > 1:
        return f"words='{' '.join(word for word in words if not word.isupper())}'"
    return "return" if re.match("FILE|FOLDER|MAP", option.argument) else "words="


def completion(commands: list[Command]) -> str:
    values = "\n".join(f"    {command.name}:{option.name}) {reply(option)} ;;"
                       for command in commands for option in command.options if option.argument)
    names = "\n".join(f"    {command.name}:-) words='{' '.join(option.name for option in command.options)}' ;;"
                      for command in commands)
    others = commands[0].others
    return f"""\
# Bash completion for mipwalk, generated from its --help.
_mipwalk() {{
    local current=$2 previous=$3 command= words
    case ${{COMP_WORDS[1]}} in {'|'.join(others)}) ((COMP_CWORD == 1)) || command=${{COMP_WORDS[1]}} ;; esac
    [[ $previous != = ]] || previous=${{COMP_WORDS[COMP_CWORD - 2]}}
    COMPREPLY=()
    if ((COMP_CWORD == 1)) && [[ $current != -* ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -W '{' '.join(others)}' -f -- "$current")
        return
    fi
    [[ $current != -* ]] || previous=-
    case $command:$previous in
{values}
{names}
    *) return ;; # a file, which the shell completes
    esac
    compopt +o default 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -o default -F _mipwalk mipwalk
"""


def main(program: str, folder: Path) -> None:
    view = read_command(program, "")
    commands = [view, *(read_command(program, name) for name in view.others)]
    page = man_page(commands, output(program, "--version").strip())
    folder.mkdir(exist_ok=True)
    (folder / "mipwalk.1.gz").write_bytes(gzip.compress(page.encode(), mtime=0))
    (folder / "mipwalk.bash").write_text(completion(commands))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
