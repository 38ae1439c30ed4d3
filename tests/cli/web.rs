use std::net::TcpListener;

use crate::support::stderr;

#[test]
fn port_in_use_is_explained() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let message = stderr(&["web", "--no-open", "--port", &port], 1);
    assert!(message.contains(&format!("port {port} is in use")) && message.contains("--port"));
}

#[test]
fn unknown_variant_is_refused_before_anything_is_served() {
    let message = stderr(&["web", "--no-open", "--port", "0", "--variant", "go"], 1);
    assert!(message.contains("there is no variant \"go\""));
}
