"""The battles of a war: settling one by a play-out, and opening one to fight or to watch."""
