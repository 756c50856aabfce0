"""Opens a converted model on ONNX Runtime."""

from pathlib import Path

import onnxruntime

_ERRORS_ONLY = 3


def open_session(
    graph: Path, threads: int, *, pool_memory: bool = True
) -> onnxruntime.InferenceSession:
    """Load `graph` to run on the CPU.

    Without `pool_memory`, what a run needed is given back after it, which suits large inputs.
    """
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.enable_cpu_mem_arena = pool_memory
    options.add_session_config_entry("session.force_spinning_stop", "1")  # Idle uses no CPU.
    options.log_severity_level = _ERRORS_ONLY
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
