"""What gunicorn's master loads. Nothing here imports Django, which keeps the master small."""
