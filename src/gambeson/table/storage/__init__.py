"""Fights on disk: one fight's file, how an action is saved in it, and the folder of them all."""
