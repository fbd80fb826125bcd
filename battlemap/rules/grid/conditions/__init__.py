"""What sets off the conditions that lie on the field, and what ends them."""
