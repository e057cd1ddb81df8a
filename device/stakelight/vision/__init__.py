"""From camera frames to what lies in the tray. It knows zones and pictures, but no rules.

The modules here are what any reader needs. Each reader has a folder.
"""
