"""Trained models as files, which hold numbers and JSON, and never code."""

from charlie.files.models import BadModel, ModelFile, check_model_path, read_model, write_model

__all__ = ["BadModel", "ModelFile", "check_model_path", "read_model", "write_model"]
