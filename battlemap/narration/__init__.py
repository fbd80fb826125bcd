"""Events as people read and watch them: wording, icons, importance, animation and the players' version."""
