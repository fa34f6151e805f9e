@echo off
rem Runs Cairn on Windows, as launch.sh does elsewhere.
setlocal
for %%A in ("%~dp0..") do set "app=%%~fA"

set "java=%app%\runtime\bin\java.exe"
if not exist "%java%" set "java=%CAIRN_JAVA%"
if not exist "%java%" set "java=%JAVA_HOME%\bin\java.exe"
if not exist "%java%" for %%J in (java.exe) do set "java=%%~$PATH:J"
if not exist "%java%" goto missing

if "%~1"=="hook" goto run
if "%~1"=="setup" goto run
set "made_for="
if exist "%app%\cairn.jsa.for" set /p made_for=<"%app%\cairn.jsa.for"
if "%made_for%"=="%java% %app%" goto run
"%java%" -Xshare:dump -XX:+UseG1GC -Xlog:disable "-XX:SharedClassListFile=%app%\classes.txt" "-XX:SharedArchiveFile=%app%\cairn.jsa" -cp "%app%\cairn.jar" <nul >nul 2>&1
call :stamp 2>nul

:run
rem As arguments of java.exe, characters outside the code page would be lost.
set CAIRN_ARGUMENTS=%*
"%java%" "@%app%\jvm.options" "-Dcairn.app=%app%" "-Dcairn.unpacked=%app%\unpacked" "-Dorg.sqlite.lib.path=%app%\unpacked" "-Donnxruntime.native.path=%app%\unpacked" "-XX:SharedArchiveFile=%app%\cairn.jsa" -Dcairn.arguments=CAIRN_ARGUMENTS %CAIRN_JAVA_OPTS% -jar "%app%\cairn.jar"
exit /b %errorlevel%

:stamp
<nul set /p "=%java% %app%" >"%app%\cairn.jsa.for"
exit /b 0

:missing
if "%~1"=="hook" exit /b 0
echo cairn: no java found. Install Java 17 or later, or a package of Cairn, which brings its own. 1>&2
exit /b 1
