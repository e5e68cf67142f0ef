; Installs for one user, so it needs no administrator. /S is silent, and /D=FOLDER, last, chooses the place.
Target amd64-unicode
!include LogicLib.nsh
!include MUI2.nsh
!include WordFunc.nsh

Name mipwalk
OutFile "${BUILD}/${NAME}-setup.exe"
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true
InstallDir "$LOCALAPPDATA\Programs\mipwalk"
VIProductVersion "${VERSION}.0"
VIAddVersionKey FileDescription "mipwalk's installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\mipwalk"
!define CLASSES "Software\Classes"
!define KIND "mipwalk.file"
InstallDirRegKey HKCU "${LISTED}" InstallLocation

!define MUI_ICON "${BUILD}/mipwalk.ico"
!define MUI_UNICON "${BUILD}/mipwalk.ico"
!define MUI_FINISHPAGE_RUN "$INSTDIR\mipwalk.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Runs the statement with each extension in $0.
!macro ForEachExtension STATEMENT
  StrCpy $1 0
  ${Do}
    IntOp $1 $1 + 1
    ClearErrors
    ${WordFind} "png jpg jpeg heic heif avif bmp tga gif psd hdr exr pnm ppm pgm webp tif tiff r16 dds ktx ktx2 astc glb gltf obj fbx" " " "E+$1" $0
    ${IfThen} ${Errors} ${|} ${Break} ${|}
    !insertmacro ${STATEMENT}
  ${Loop}
!macroend

; "Open with" offers mipwalk, and the user's default program stays.
!macro Offer
  WriteRegStr HKCU "${CLASSES}\.$0\OpenWithProgids" "${KIND}" ""
!macroend

!macro Withdraw
  DeleteRegValue HKCU "${CLASSES}\.$0\OpenWithProgids" "${KIND}"
  DeleteRegKey /ifnosubkeys /ifnovalues HKCU "${CLASSES}\.$0\OpenWithProgids"
  DeleteRegKey /ifnosubkeys /ifnovalues HKCU "${CLASSES}\.$0"
!macroend

; Puts the user's PATH in $0. One that is too long for NSIS would be cut short, and sets the error flag.
!macro ReadPath
  System::Call 'advapi32::RegGetValueW(p 0x80000001, w "Environment", w "Path", i 0x1000FFFF, p 0, p 0, *i 0 r1)'
  ReadRegStr $0 HKCU Environment Path
  StrLen $2 $INSTDIR
  IntOp $1 $1 / 2
  IntOp $1 $1 + $2
  IntOp $1 $1 + 4
  ClearErrors
  ${IfThen} $1 >= ${NSIS_MAX_STRLEN} ${|} SetErrors ${|}
!macroend

!macro RefuseWhileRunning
  ${If} ${FileExists} "$INSTDIR\mipwalk.exe"
    ClearErrors
    FileOpen $0 "$INSTDIR\mipwalk.exe" a
    ${If} ${Errors}
      MessageBox MB_ICONSTOP "mipwalk is running. Close it, and try again." /SD IDOK
      Abort
    ${EndIf}
    FileClose $0
  ${EndIf}
!macroend

!macro TellWindows
  System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)' ; SHCNE_ASSOCCHANGED
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 STR:Environment /TIMEOUT=1000
!macroend

Section
  !insertmacro RefuseWhileRunning
  ; An earlier version takes its own files away.
  ${If} ${FileExists} "$INSTDIR\uninstall-mipwalk.exe"
    ExecWait '"$INSTDIR\uninstall-mipwalk.exe" /S _?=$INSTDIR'
  ${EndIf}
  SetOutPath $INSTDIR
  File /r "${BUILD}/${NAME}/*"
  WriteUninstaller uninstall-mipwalk.exe

  WriteRegStr HKCU "${LISTED}" DisplayName mipwalk
  WriteRegStr HKCU "${LISTED}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTED}" DisplayIcon "$INSTDIR\mipwalk.exe"
  WriteRegStr HKCU "${LISTED}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${LISTED}" UninstallString '"$INSTDIR\uninstall-mipwalk.exe"'
  WriteRegDWORD HKCU "${LISTED}" NoModify 1
  WriteRegDWORD HKCU "${LISTED}" NoRepair 1

  WriteRegStr HKCU "${CLASSES}\${KIND}" "" "Texture or model"
  WriteRegStr HKCU "${CLASSES}\${KIND}\shell\open\command" "" '"$INSTDIR\mipwalk.exe" "%1"'
  !insertmacro ForEachExtension Offer

  ; The commands that mipwalk prints start with its bare name.
  !insertmacro ReadPath
  ${If} ${Errors}
    DetailPrint "Your PATH is too long to change here. Add $INSTDIR to it in Settings."
  ${ElseIf} $0 == ""
    WriteRegExpandStr HKCU Environment Path $INSTDIR
  ${Else}
    WriteRegExpandStr HKCU Environment Path "$0;$INSTDIR"
  ${EndIf}
  !insertmacro TellWindows

  ; The folder that it starts in, where screenshots go.
  StrCpy $OUTDIR $PICTURES
  CreateShortcut "$SMPROGRAMS\mipwalk.lnk" "$INSTDIR\mipwalk.exe"
SectionEnd

Section Uninstall
  !insertmacro RefuseWhileRunning
  ; By name, so that whatever the user has put there stays.
  !include "${BUILD}/uninstall.nsh"
  Delete "$INSTDIR\uninstall-mipwalk.exe"
  RMDir $INSTDIR
  Delete "$SMPROGRAMS\mipwalk.lnk"
  RMDir /r "$INTERNET_CACHE\mipwalk" ; what `convert` notes of a batch

  DeleteRegKey HKCU "${LISTED}"
  DeleteRegKey HKCU "${CLASSES}\${KIND}"
  !insertmacro ForEachExtension Withdraw

  !insertmacro ReadPath
  ${IfNot} ${Errors}
    ${WordReplace} ";$0;" ";$INSTDIR;" ";" "+" $0
    StrCpy $0 $0 -1 1
    ${If} $0 == ""
      DeleteRegValue HKCU Environment Path
    ${Else}
      WriteRegExpandStr HKCU Environment Path $0
    ${EndIf}
  ${EndIf}
  !insertmacro TellWindows
SectionEnd
