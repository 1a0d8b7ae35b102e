"""Markdown, LaTeX and wording, which every medium shares."""
