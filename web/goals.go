package web

func (s *Server) goalRoutes(site) {}
