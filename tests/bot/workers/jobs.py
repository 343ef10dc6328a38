"""Jobs for real worker processes, which import this file."""

import os
import sys
import time

import psutil

from calc.errors import QuestionError


def process_id(budget):
    return os.getpid()


def spend(units, budget):
    budget.spend(units)
    return os.nice(0)


def has_discord(budget):
    return "discord" in sys.modules


def wait_for(path, budget):
    """Says that it has begun, then holds its worker until the test makes the file."""
    path.with_suffix(".begun").touch()
    while not path.exists():
        time.sleep(0.005)


def die(budget):
    psutil.Process().kill()


def hoard(budget):
    return len(bytearray(2**30))


def misread(budget):
    raise QuestionError("No such card.", text="A and Bolt", span=(6, 10), example="A=4")
