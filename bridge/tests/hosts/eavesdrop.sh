#!/bin/sh
# Stands in for the program, and records what it is sent.
tee -a "$0.log" | "$0.real" "$@"
