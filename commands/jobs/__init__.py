"""The commands of requests, as Anomaly's Jobs are typed."""
