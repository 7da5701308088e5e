@echo StratL does not run on Windows itself. Use WSL (wsl --install) or Docker. 1>&2
@exit /b 1
