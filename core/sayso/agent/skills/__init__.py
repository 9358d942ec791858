"""The built-in tools. Each is a function from `Work` to `Result`; `toolbox` names them."""
