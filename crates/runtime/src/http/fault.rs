//! The ways in which a message can be malformed, under the codes and reasons that Node 26 gives them.

/// Programs branch on `code`, which is llhttp's name for the fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    pub code: &'static str,
    pub reason: &'static str,
}

macro_rules! faults {
    ($($code:ident { $($name:ident = $reason:literal,)+ })+) => {
        impl Fault {
            $($(pub const $name: Self = Self { code: stringify!($code), reason: $reason };)+)+
        }
    };
}

faults! {
    HPE_INVALID_METHOD { METHOD = "Invalid method encountered", }
    HPE_PAUSED_H2_UPGRADE { HTTP2_PREFACE = "Pause on PRI/Upgrade", }
    HPE_INVALID_URL {
        TARGET_FORM = "Invalid characters in url",
        TARGET_CHARACTER = "Invalid char in url path",
    }
    HPE_INVALID_CONSTANT { PROTOCOL = "Expected HTTP/, RTSP/ or ICE/", }
    HPE_INVALID_VERSION {
        VERSION = "Invalid HTTP version",
        AFTER_VERSION = "Expected CRLF after version",
    }
    HPE_INVALID_STATUS { STATUS = "Invalid status code", }
    HPE_INVALID_HEADER_TOKEN {
        FIELD_NAME = "Invalid header token",
        FIELD_VALUE = "Invalid header value char",
        FOLDED_FIELD = "Unexpected whitespace after header value",
        FIELDS_END = "Invalid header field char",
    }
    HPE_CR_EXPECTED {
        CR_AFTER_STATUS = "Missing expected CR after response line",
        CR_AFTER_FIELD = "Missing expected CR after header value",
        CR_AFTER_CHUNK_SIZE = "Missing expected CR after chunk size",
        CR_AFTER_EXTENSION = "Missing expected CR after chunk extension name",
        CR_AFTER_CHUNK = "Missing expected CR after chunk data",
    }
    HPE_LF_EXPECTED { LF_AFTER_FIELD = "Missing expected LF after header value", }
    HPE_STRICT {
        LF_AFTER_STATUS = "Expected LF after CR",
        LF_AFTER_CHUNK_SIZE = "Expected LF after chunk size",
        LF_AFTER_CHUNK = "Expected LF after chunk data",
        EMPTY_EXTENSION = "Invalid character in chunk extensions",
        EXTENSION = "Invalid character in chunk extensions name",
    }
    HPE_HEADER_OVERFLOW { HEAD_TOO_LARGE = "Header overflow", }
    HPE_INVALID_CONTENT_LENGTH {
        EMPTY_LENGTH = "Empty Content-Length",
        LENGTH_CHARACTER = "Invalid character in Content-Length",
        LENGTH_TOO_LARGE = "Content-Length overflow",
        LENGTH_AFTER_CODING = "Content-Length can't be present with Transfer-Encoding",
    }
    HPE_UNEXPECTED_CONTENT_LENGTH { REPEATED_LENGTH = "Duplicate Content-Length", }
    HPE_INVALID_TRANSFER_ENCODING {
        EMPTY_CODING = "Empty Transfer-Encoding",
        CODING_AFTER_LENGTH = "Transfer-Encoding can't be present with Content-Length",
        CODING_AFTER_CHUNKED = "Invalid `Transfer-Encoding` header value",
        REQUEST_NOT_CHUNKED = "Request has invalid `Transfer-Encoding`",
    }
    HPE_INVALID_CHUNK_SIZE {
        CHUNK_SIZE = "Invalid character in chunk size",
        CHUNK_TOO_LARGE = "Chunk size overflow",
    }
    HPE_CHUNK_EXTENSIONS_OVERFLOW { EXTENSIONS_TOO_LARGE = "Chunk extensions overflow", }
    HPE_CLOSED_CONNECTION { AFTER_CLOSE = "Data after `Connection: close`", }
    HPE_INVALID_EOF_STATE { TRUNCATED = "Invalid EOF state", }
}
