def table(catalog: str, name: str) -> str:
    return f"{catalog}.silver.{name}"
