"""What joins runs to labels: average precision, pools, agreement and the report."""
