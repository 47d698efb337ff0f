@echo off
rem Finds Python and runs bootstrap.py, which makes .venv. Takes the extras, such as "dev".
setlocal
if not defined PYTHON call :try py
if not defined PYTHON call :try python
if not defined PYTHON goto missing
call "%PYTHON%" "%~dp0bootstrap.py" %1
exit /b %errorlevel%

:try
rem It is run, since Windows has a python.exe that only leads to the Microsoft Store.
call %1 -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul
if %errorlevel% equ 0 set PYTHON=%1
exit /b 0

:missing
echo basednd needs Python 3.11 or later.
echo Get it from https://www.python.org/downloads/ and then run this again.
exit /b 1
