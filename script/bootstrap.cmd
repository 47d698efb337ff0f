@echo off
rem Finds Python and runs bootstrap.py, which makes .venv. Takes the extras, such as "dev".
setlocal
set FOUND=
if defined PYTHON set FOUND="%PYTHON%"
for %%v in (3.14 3.13 3.12 3.11) do if not defined FOUND call :try py -%%v
if not defined FOUND call :try python
if not defined FOUND goto missing
call %FOUND% "%~dp0bootstrap.py" %1
exit /b %errorlevel%

:try
rem It is run, since Windows has a python.exe that only leads to the Microsoft Store.
call %* -c "import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))" >nul 2>nul
if %errorlevel% equ 0 set FOUND=%*
exit /b 0

:missing
echo basednd needs Python 3.11 to 3.14.
echo Get 3.14 from https://www.python.org/downloads/ and then run this again.
exit /b 1
