"""Habitat-Sim as a rosbridge robot."""
