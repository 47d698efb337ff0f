@echo off
rem Finds Python and runs bootstrap.py, which makes .venv. Takes the extras, such as "dev".
setlocal
set "CHECK=import sys; sys.exit(sys.version_info < (3, 11))"
rem Each is run, since Windows has a python.exe that only points to its shop.
for %%P in (py python python3) do if not defined PYTHON (
    call %%P -c "%CHECK%" >nul 2>nul && set "PYTHON=%%P"
)
if not defined PYTHON (
    echo basednd needs Python 3.11 or later.
    echo Get it from https://www.python.org/downloads/ and then run this again.
    exit /b 1
)
call "%PYTHON%" "%~dp0bootstrap.py" %1
exit /b %errorlevel%
