@echo off
rem Double-click this on game night: it is server.cmd, with phones on the same network let in.
call "%~dp0server.cmd" --lan --open %*
