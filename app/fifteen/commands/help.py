"""`fifteen help`, which people type in place of `--help`."""

import click


@click.command("help", hidden=True)
@click.pass_context
def command(context: click.Context) -> None:
    click.echo(context.find_root().get_help())
