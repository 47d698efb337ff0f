@echo off
rem Sets up whatever is missing and runs the tests. Takes the options of pytest.
setlocal
cd /d "%~dp0.."
call script\bootstrap.cmd "dev,postgres,redis"
if %errorlevel% neq 0 exit /b %errorlevel%
rem The tests read their own files as UTF-8.
set PYTHONUTF8=1
.venv\Scripts\pytest.exe --numprocesses auto --maxprocesses 4 --dist loadfile %*
exit /b %errorlevel%
