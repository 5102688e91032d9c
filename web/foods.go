package web

func (s *Server) foodRoutes(site) {}
