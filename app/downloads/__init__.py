"""Exports, results and bundles for the browser, made by a process of their own."""
