"""Every other feature beside its fastest peer, on a small and a large input. One module a topic."""
