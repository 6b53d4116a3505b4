"""Worked odds: the arguments of `dicemech odds`, and the JSON that they give."""

WORKED_ODDS = {
    "check d4/d6/d8/d8/d8": {"success": "5/8", "critical_success": "1/8", "critical_failure": "1/8"},
    "check d4": {"success": "1/4", "critical_success": "0", "critical_failure": "1/4"},
    "check d4/d6/d8/d10 --advantage": {
        "success": "3/4",
        "critical_success": "1/12",
        "critical_failure": "1/12",
    },
    "check d4/d6/d6/d6/d6/d6 --impaired": {
        "success": "1/4",
        "critical_success": "0",
        "critical_failure": "1/4",
    },
    "check d4/d6/d8/d8/d8 --advantage --impaired": {
        "success": "5/8",
        "critical_success": "1/8",
        "critical_failure": "1/8",
    },
    "check d4/d6/d8/d8/d8 --item": {
        "success": "45/64",
        "critical_success": "5/64",
        "critical_failure": "1/64",
    },
    "check d4/d6/d8/d10 --helper d4/d6/d6/d6/d6/d6": {
        "success": "41/60",
        "critical_success": "1/20",
        "critical_failure": "1/60",
    },
    "check d6/d8/d10/d10 --pushes 2": {
        "success": "799/800",
        "critical_success": "1/10",
        "critical_failure": "0",
    },
    "check d4/d6/d6/d6/d6/d6 --item --pushes 1": {
        "success": "193/216",
        "critical_success": "1/12",
        "critical_failure": "0",
    },
    "opposed d4/d6/d8/d10 d4/d6/d8/d8/d8": {"win": "11/20", "tie": "1/10", "lose": "7/20"},
    "harm d4/d6/d8/d8 --damage 7": {"lost": ["1/8", "35/64", "91/384", "35/512", "35/1536"]},
    "harm d4/d6/d8/d8 --damage 7 --set soak_order=lowest": {
        "lost": ["0", "1/4", "55/96", "79/512", "35/1536"]
    },
    "harm d4/d6/d8/d10 --damage 2d6": {
        "lost": ["14/45", "1139/2880", "1621/8640", "1151/17280", "677/17280"]
    },
    "squeeze d4": {"disaster": "1/2", "setback": "1/2", "success": "0"},
    "squeeze d6": {"disaster": "1/3", "setback": "1/3", "success": "1/3"},
    "squeeze d8": {"disaster": "1/4", "setback": "1/4", "success": "1/2"},
    "squeeze d10": {"disaster": "1/5", "setback": "1/5", "success": "3/5"},
    "squeeze d12": {"disaster": "1/6", "setback": "1/6", "success": "2/3"},
    "usage d8": {"expected_uses": "9"},
    "usage d20": {"expected_uses": "30"},
}
