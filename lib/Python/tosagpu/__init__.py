"""Runs models from PyTorch, ONNX, TFLite and ExecuTorch on any GPU."""
