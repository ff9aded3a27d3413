package apiserver

import "path/filepath"

// AdminConfig returns a kubeconfig whose only context is this server's administrator.
func (s *Server) AdminConfig() map[string]any {
	named := func(key string, value map[string]any) []any { return []any{map[string]any{"name": "test", key: value}} }
	return map[string]any{
		"apiVersion": "v1", "kind": "Config", "current-context": "test",
		"clusters": named("cluster", map[string]any{"server": s.url, "certificate-authority": filepath.Join(s.dir, "apiserver.crt")}),
		"users":    named("user", map[string]any{"token": s.token}),
		"contexts": named("context", map[string]any{"cluster": "test", "user": "test"}),
	}
}
