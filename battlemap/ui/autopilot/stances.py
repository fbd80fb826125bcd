from battlemap.ui.mode import Mode


def ask_for_stance(mode: Mode) -> None:
    pass
