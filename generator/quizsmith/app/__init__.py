"""The use cases. Each takes values and gives a result; none prints, and any thread may call one."""
