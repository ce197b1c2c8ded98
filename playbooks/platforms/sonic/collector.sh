# shellcheck shell=sh disable=SC2034
# Each read covers every port, so there are none to list, and none to read closely.
sonic_survey() { ports=""; }
sonic_suspects() { :; }
