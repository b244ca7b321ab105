"""`charlie train`"""

import typer

from charlie.cli.train_gru import gru
from charlie.cli.train_mlp import mlp
from charlie.cli.train_regressor import regressor

app = typer.Typer(help="Train a bot from chips won. Needs the extra `learn`.", no_args_is_help=True)
app.command()(regressor)
app.command()(mlp)
app.command()(gru)
