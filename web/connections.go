package web

func (s *Server) connectionRoutes(site) {}
