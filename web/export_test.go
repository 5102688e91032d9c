package web

import "github.com/gorilla/mux"

// Router lets the tests walk every route.
func (s *Server) Router() *mux.Router { return s.routes() }
