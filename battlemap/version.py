"""The release, apart from the package itself, which stands above every layer."""

__version__ = "0.1.0"
