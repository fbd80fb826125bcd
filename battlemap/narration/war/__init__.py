"""How a war is shown and told."""
