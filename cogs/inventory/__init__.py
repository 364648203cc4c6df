"""Items, money and the party's stash."""
