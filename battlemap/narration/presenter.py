from battlemap.rules.core.system import Teller as Presenter

__all__ = ["Presenter"]
