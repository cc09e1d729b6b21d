from typing import NoReturn

__version__: str

def run_program(arguments: list[str], executable: str, script: str) -> NoReturn: ...
