"""The whole product: the real dispatcher behind the real adapters, on real Redis."""
