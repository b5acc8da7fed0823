"""Local ONNX models."""
