use std::{
    env,
    ffi::OsString,
    os::windows::{ffi::OsStringExt, io::AsRawHandle, process::CommandExt},
    path::PathBuf,
    process::{self, ChildStdout, Command},
    ptr::{null, null_mut},
};

use windows_sys::{
    Win32::{
        Globalization::{CP_ACP, MultiByteToWideChar, WideCharToMultiByte},
        System::{
            LibraryLoader::{
                GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                GetModuleFileNameW, GetModuleHandleExW,
            },
            Pipes::PeekNamedPipe,
            Threading::CREATE_NO_WINDOW,
        },
        UI::WindowsAndMessaging::{GetForegroundWindow, GetWindowThreadProcessId, MB_ICONERROR, MessageBoxW},
    },
    w,
};

const LONGEST_PATH: usize = 32_768;

pub(super) fn library_path() -> Option<PathBuf> {
    let flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    let mut module = null_mut();
    let mut name = vec![0; LONGEST_PATH];
    // SAFETY: the address is in this library, and `name` has the size given.
    let length = unsafe {
        (GetModuleHandleExW(flags, library_path as *const u16, &mut module) != 0)
            .then(|| GetModuleFileNameW(module, name.as_mut_ptr(), name.len() as u32))?
    };
    (length > 0).then(|| OsString::from_wide(&name[..length as usize]).into())
}

/// The user's own folder, since the host's is usually under Program Files.
pub fn settings_folder() -> Option<PathBuf> {
    Some(PathBuf::from(env::var_os("APPDATA")?).join("shashki"))
}

pub fn hide_console(command: &mut Command) {
    command.creation_flags(CREATE_NO_WINDOW);
}

/// Whether a read would return at once, with data or with the end.
pub fn is_readable(pipe: &ChildStdout) -> bool {
    let mut waiting = 0;
    // SAFETY: the handle is open, and the count is the only thing asked for.
    let open = unsafe { PeekNamedPipe(pipe.as_raw_handle(), null_mut(), 0, null_mut(), &mut waiting, null_mut()) };
    open == 0 || waiting > 0
}

/// Hosts pass text in the system's code page.
pub fn decode(bytes: &[u8]) -> String {
    let mut wide = vec![0; bytes.len()];
    let size = bytes.len() as i32;
    // SAFETY: both buffers have the size given.
    let length = unsafe { MultiByteToWideChar(CP_ACP, 0, bytes.as_ptr(), size, wide.as_mut_ptr(), size) };
    String::from_utf16_lossy(&wide[..length as usize])
}

pub fn encode(text: &str) -> Vec<u8> {
    let wide: Vec<u16> = text.encode_utf16().collect();
    let mut bytes = vec![0; 4 * wide.len()];
    let (count, room) = (wide.len() as i32, bytes.len() as i32);
    // SAFETY: both buffers have the sizes given.
    let length =
        unsafe { WideCharToMultiByte(CP_ACP, 0, wide.as_ptr(), count, bytes.as_mut_ptr(), room, null(), null_mut()) };
    bytes.truncate(length as usize);
    bytes
}

/// Opens a message box if the user is looking at the host, so that unattended hosts are never held up.
pub fn show_message(text: &str) -> bool {
    let wide: Vec<u16> = text.encode_utf16().chain([0]).collect();
    let mut owner = 0;
    // SAFETY: the texts are terminated, and these functions accept a null or stale window.
    unsafe {
        let window = GetForegroundWindow();
        GetWindowThreadProcessId(window, &mut owner);
        owner == process::id() && MessageBoxW(window, wide.as_ptr(), w!("Shashki"), MB_ICONERROR) != 0
    }
}
