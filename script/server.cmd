@echo off
rem Sets up whatever is missing and serves the site. Takes the options of `basednd serve`.
rem With none, as after a double click, it also opens the site in the browser.
setlocal
cd /d "%~dp0.."
set OPTIONS=%*
if not defined OPTIONS set OPTIONS=--open
call script\bootstrap.cmd "postgres,redis"
rem Under Python 3.11, basednd.exe fails in a folder whose path is not ASCII.
if %errorlevel% equ 0 .venv\Scripts\python.exe "%cd%\manage.py" serve %OPTIONS%
set STATUS=%errorlevel%
rem The window of a double click would close before its message could be read.
if %STATUS% neq 0 pause
exit /b %STATUS%
