"""What the rest of the package stands on: errors, plain data and optional dependencies."""
