def rules() -> None:
    pass
