"""Signing in to a team's study: its settings, sessions and roles, the exchange with the provider, and a guard.

Streamlit's own sign-in keeps a person's identity in a cookie, which cannot be revoked, and never asks the provider's
UserInfo endpoint. So Authlib is used directly, and the server keeps each session.
"""
